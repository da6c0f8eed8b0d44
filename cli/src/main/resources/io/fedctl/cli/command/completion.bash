# Completion for fedctl. Load it with: source <(fedctl completion bash)
_fedctl() {
  # Bash splits words at = and :, which taints are full of, so the line is split here again.
  local line=${COMP_LINE:0:COMP_POINT} current candidate i
  local -a words
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  current=${words[${#words[@]} - 1]}
  for i in "${!words[@]}"; do
    [[ ${words[i]} == \~/* ]] && words[i]=$HOME/${words[i]:2}
  done

  # Bash replaces only what follows the last word break.
  local kept=${current%"$2"}
  COMPREPLY=()
  while IFS= read -r candidate; do
    if [[ $candidate == :files ]]; then
      compopt -o default 2>/dev/null
    else
      COMPREPLY+=("${candidate#"$kept"}")
      [[ $candidate == */ ]] && compopt -o nospace 2>/dev/null
    fi
  done < <("${words[0]}" __complete "${words[@]:1}" </dev/null 2>/dev/null)
  return 0
}
complete -F _fedctl fedctl
