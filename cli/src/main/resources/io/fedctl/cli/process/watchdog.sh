#!/bin/sh
# Ends the session $1 unless fedctl keeps writing lines to standard input. The input ends when fedctl closes it or dies, and
# falls silent when fedctl is suspended. $2 is the longest silence, in seconds.
session=$1
patience=$2

heartbeat() {
  if command -v timeout >/dev/null; then
    timeout "$patience" sh -c 'read -r _'
  else
    read -r _
  fi
}

# Programs such as timeout leave their process group, but not their session. Only Linux lists a session in /proc.
members() {
  for file in /proc/[0-9]*/stat; do
    read -r stat <"$file" || continue
    # shellcheck disable=SC2086 # After the name come the state, the parent, the group and the session.
    set -- ${stat##*) }
    if [ "$4" = "$session" ] && [ "$1" != Z ]; then echo "${stat%% *}"; fi
  done
}

# Fails if nothing is left to signal.
signal() {
  if [ -r /proc/self/stat ]; then targets=$(members); else targets=-$session; fi
  # shellcheck disable=SC2086 # A list of process IDs.
  [ -n "$targets" ] && { kill "-$1" $targets || [ -r /proc/self/stat ]; }
}

while heartbeat; do :; done

signal TERM
for _ in 1 2 3 4 5 6 7 8 9 10; do
  signal 0 || exit 0
  sleep 0.2
done
# One that forks meanwhile is found in the next round.
for _ in 1 2 3; do
  signal KILL || exit 0
done
