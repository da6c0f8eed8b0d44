#compdef fedctl
# Completion for fedctl. Load it with: source <(fedctl completion zsh)
_fedctl() {
  local -a typed candidates
  typed=("${(@Q)words[1,CURRENT]}")
  typed=("${(@)typed/#\~\//$HOME/}")
  candidates=(${(f)"$("${typed[1]}" __complete "${(@)typed[2,-1]}" </dev/null 2>/dev/null)"})
  if [[ ${candidates[1]} == :files ]]; then
    compset -P '--*='
    _files
  else
    compadd -Q -S '' -- ${(M)candidates:#*/}
    compadd -Q -- ${candidates:#*/}
  fi
}

if [[ ${funcstack[1]} == _fedctl ]]; then
  _fedctl "$@"
else
  compdef _fedctl fedctl
fi
