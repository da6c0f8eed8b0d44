#!/bin/sh
# Creates the database on an empty volume. It gets its name last, so a start that is cut off leaves no half of one.
set -eu
if [ ! -d "$PGDATA" ]; then
  new=$PGDATA.new
  rm -rf "$new"
  printf '%s\n' "$PGPASSWORD" >/tmp/password
  initdb --pgdata "$new" --username "$PGUSER" --pwfile /tmp/password --auth scram-sha-256 --data-checksums
  echo 'host all all all scram-sha-256' >>"$new/pg_hba.conf"
  postgres --single -D "$new" -c exit_on_error=on "$PGDATABASE" <<END
CREATE TABLE orders (number bigint PRIMARY KEY, body bytea NOT NULL)
CREATE TABLE sales (at timestamptz PRIMARY KEY, orders bigint NOT NULL)
END
  mv "$new" "$PGDATA"
fi
# fsGroup may have opened the folder to the group, which PostgreSQL refuses.
chmod 700 "$PGDATA"
