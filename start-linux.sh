#!/bin/sh
# Starts Rummy Referee with a double click. start-mac.command runs this too.
case $0 in */*) cd "${0%/*}" || exit 2 ;; esac
system=$(uname)

# A file manager gives it no window, in which to say how the set-up goes.
if [ ! -t 1 ] && [ -z "$RUMMY_WINDOW" ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    export RUMMY_WINDOW=1
    for terminal in 'x-terminal-emulator -e' 'gnome-terminal --' 'ptyxis --' 'konsole -e' \
        'xfce4-terminal -x' 'xterm -e'; do
        if command -v "${terminal% *}" >/dev/null; then
            # shellcheck disable=SC2086 # a program and its option
            exec $terminal /bin/sh "$PWD/start-linux.sh" "$@"
        fi
    done
fi

suits() {
    path=$(command -v "$1") || return
    # Apple's is too old, and asking it would offer to install the developer tools.
    [ "$system $path" != 'Darwin /usr/bin/python3' ] &&
        "$path" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    # The one that was set up goes first, so that a newer Python does not need the internet again.
    python=.venv/bin/python
    [ -f .venv/installed ] && suits "$python" && return
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        suits "$python" && return
    done
    return 1
}

if find_python; then
    "$python" run.py "$@"
    status=$?
else
    address=https://www.python.org/downloads/
    echo "Rummy Referee needs Python 3.11 or newer. Install it, and start again."
    echo "Rummy Referee necesita Python 3.11 o posterior. Instálalo y vuelve a empezar."
    echo "Rummy Referee heeft Python 3.11 of nieuwer nodig. Installeer het en start opnieuw."
    echo "$address"
    if [ "$system" = Darwin ]; then
        open "$address"
    else
        echo "Debian, Ubuntu, Raspberry Pi: sudo apt install python3 python3-venv"
    fi
    status=2
fi
# The window would close unread.
if [ "$status" != 0 ] && [ -t 0 ]; then
    printf '[Enter] '
    read -r _
fi
exit "$status"
