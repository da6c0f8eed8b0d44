# shellcheck shell=sh disable=SC2034
# Both launchers source this. From fedctl's arguments, it sets "long" to further options for Java, and "copy" if a volume may be copied.

# Under the C locale, Java would garble arguments and file names that are not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

# A command that reads a whole fleet runs long enough to repay more inlining, and would outgrow a small heap.
long=
case " $* " in
  *" --offline"* | *" --impact "* | *" resilience "* | *" status "*) long='-XX:C1MaxInlineLevel=9 -XX:C1MaxInlineSize=35 -Xms256m' ;;
esac

# An approval or a stored roll may ask for a copy too.
copy=
case " $* " in
  *" --offline"* | *" --dry-run"*) ;;
  *" --copy-data"* | *" drain"*" -f "* | *" drain"*" --filename"* | *" roll "*) copy=yes ;;
esac
