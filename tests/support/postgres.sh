#!/usr/bin/env bash
# Serves an empty PostgreSQL on loopback, for the user "owner" with the password "secret".
# Prints its port, and ends when its input does.
set -euo pipefail
bin=$(pg_config --bindir)
as=()
((EUID != 0)) || as=(runuser -u postgres --) # It refuses to run as root.
folder=$("${as[@]}" mktemp -d)
cd "$folder"
trap '"${as[@]}" "$bin/pg_ctl" -D data -m immediate stop >/dev/null; rm -rf "$folder"' EXIT
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
"${as[@]}" sh -c 'echo secret >password'
"${as[@]}" "$bin/initdb" -D data -U owner --pwfile password -A scram-sha-256 -E UTF8 --no-sync >/dev/null
"${as[@]}" "$bin/pg_ctl" -D data -l log -o "-p $port -h 127.0.0.1 -k ''" start >/dev/null
echo "$port"
cat >/dev/null
