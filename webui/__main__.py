"""`python -m webui` is the `rummy` command."""

from webui.cli import main

main()
