#!/bin/sh
# Starts Rummy Referee with a double click. The Finder runs only a file that ends in .command.
exec /bin/sh "$(dirname "$0")/start-linux.sh" "$@"
