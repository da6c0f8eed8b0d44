#!/bin/sh
# nginx reads no environment, so the Pod's address and a name for this process are written into its configuration.
set -eu
cat >/tmp/pod.conf <<END
listen $POD_IP:8080;
set \$process "$POD_IP/$(date +%s%N)";
END
exec nginx -c /config/nginx.conf -e stderr
