#!/usr/bin/env bash
# Posts a roll's news to a chat webhook that takes {"text": "..."}, as Slack's and Mattermost's do. It needs jq and curl.
#
#   WEBHOOK_URL=https://chat.example/hooks/... fedctl roll ... --notify examples/notify-chat.sh -- ./upgrade.sh
set -euo pipefail
: "${WEBHOOK_URL:?set it to the URL of the webhook}"

# Of a cluster's phases, only the last is worth a message. The escapes keep a reason from becoming a link or a mention.
message=$(jq -c 'select(.type != "phase" or .phase == "done" or .phase == "failed")
  | {text: (.text | gsub("&"; "&amp;") | gsub("<"; "&lt;") | gsub(">"; "&gt;") | gsub("@"; "@\u200b"))}')
[[ $message ]] || exit 0

# The URL is a secret, so it stays out of the list of processes.
curl --config - --fail --silent --show-error --max-time 10 --output /dev/null \
  --header 'Content-Type: application/json' --data-binary "$message" <<<"url = \"$WEBHOOK_URL\""
