# shellcheck shell=sh
# What fedctl runs in a mover Pod, as: sh -c SCRIPT mover FUNCTION [ARGUMENT...]
export LC_ALL=C
cd /data || exit

# Prints the bytes, the entries that are data, the links of all files, and the newest ctime.
survey() {
  rsync --version >/dev/null && find . -maxdepth 0 -printf '' || exit 127
  {
    find . -ignore_readdir_race -path ./lost+found -type d -empty -o -printf '%y %s %n %C@\n' || echo unreadable
  } | awk '
    $1 == "unreadable" { unreadable = 1; next }
    $1 == "f" { bytes += $2 }
    $1 != "d" { links += $3 }
    { entries++; if (($4 "") > newest) newest = $4 "" }
    entries % 10000 == 0 { print "fedctl-surveying" >"/dev/stderr" }
    END { printf "%.0f %.0f %.0f %s\n", bytes, entries - 1, links, newest; exit unreadable }'
}

flush() {
  sync -f . && survey
}

# Written in place, two names that are no longer one file at the source would overwrite each other.
unlink_shared() {
  end_earlier
  find . ! -type d -links +1 -delete
}

# rsync's remote shell prints the command for the other end, and then joins rsync to this session's input and output.
send() {
  # shellcheck disable=SC2016 # The remote shell expands it.
  join='shift; echo "$*" >&4; exec 5<&0; cat <&3 2>&- 4>&- 5<&- & cat <&5 >&4 2>&- 3<&- &'
  exec 4>&1 >&2
  # Without --blocking-io, cat fails as soon as rsync falls behind in reading the target's checksums.
  watched --blocking-io --rsh="sh -c '$join' join" "$@" ./ target:./
}

receive() {
  watched "$@"
}

# Runs rsync, and says every second how many bytes it has read.
watched() {
  end_earlier
  exec 3<&0
  FEDCTL_MOVER_RUN=1 rsync "$@" <&3 &
  rsync=$!
  while sleep 1 2>&- && read -r _ bytes 2>&- <"/proc/$rsync/io"; do echo "fedctl-read $bytes" >&2; done >/dev/null 3<&- 4>&- &
  watcher=$!
  wait $rsync
  status=$?
  kill $watcher 2>&-
  exit $status
}

# A command outlives the stream that started it.
end_earlier() {
  while earlier=$(grep -ls FEDCTL_MOVER_RUN=1 /proc/[0-9]*/environ | cut -d/ -f3) && [ "$earlier" ]; do
    # shellcheck disable=SC2086 # A list of process ids.
    kill -9 $earlier 2>&-
  done
}

"$@"
