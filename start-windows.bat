@echo off
rem Starts Rummy Referee with a double click. Only ASCII is safe in every console.
setlocal
pushd "%~dp0"
if not exist run.py goto packed
set "suits=import sys; sys.exit(sys.version_info < (3, 11))"

rem The one that was set up goes first, so that a newer Python does not need the internet again.
set "python=.venv\Scripts\python.exe"
if exist .venv\installed %python% -c "%suits%" >nul 2>&1 && goto found
set "python=py -3"
call %python% -c "%suits%" <nul >nul 2>&1 && goto found
set "python=python"
call %python% -c "%suits%" <nul >nul 2>&1 && goto found

echo Rummy Referee needs Python 3.11 or newer. Install it, and start again.
echo Rummy Referee necesita Python 3.11 o posterior. Hay que instalarlo y volver a empezar.
echo Rummy Referee heeft Python 3.11 of nieuwer nodig. Installeer het en start opnieuw.
echo https://www.python.org/downloads/
start "" https://www.python.org/downloads/
goto failed

:packed
echo Extract the whole ZIP file first, and start from the new folder.
echo Extrae primero todo el archivo ZIP, y empieza desde la carpeta nueva.
echo Pak eerst het hele ZIP-bestand uit, en start vanuit de nieuwe map.
goto failed

:found
set RUMMY_WINDOW=1
call %python% run.py %* && exit /b 0

:failed
pause
exit /b 2
