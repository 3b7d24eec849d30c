/**
 * Each script hands `thorp __complete` the line, and gets back "words", "files" or "folders", then an offer on each line.
 * Neither the line nor an offer is ever evaluated: offers hold names that other people chose.
 */
export const scripts = {
  bash: `_thorp() {
  local kind offer
  COMPREPLY=()
  {
    read -r kind
    while IFS= read -r offer; do COMPREPLY+=("$offer"); done
  } < <(thorp __complete -- "\${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
  case $kind in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
  esac
}
complete -F _thorp thorp`,

  zsh: `_thorp() {
  local -a lines offers
  lines=("\${(@f)$(thorp __complete -- "\${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)}")
  case $lines[1] in
    files) compset -P '*='; _files ;;
    folders) compset -P '*='; _files -/ ;;
    words)
      offers=("\${(@)lines[2,-1]//:/\\\\:}")
      offers=("\${(@)offers/$'\\t'/:}")
      _describe -V thorp offers ;;
  esac
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _thorp thorp`,

  fish: `function __thorp_complete
  set -l lines (thorp __complete -- (commandline -cp | string collect) 2>/dev/null)
  switch "$lines[1]"
    case files
      complete --do-complete "__thorp_any_file "(commandline -ct)
    case folders
      __fish_complete_directories (commandline -ct)
    case words
      string join \\n -- $lines[2..]
  end
end
complete --command thorp --erase
complete --command thorp --no-files --keep-order --arguments '(__thorp_complete)'`,
}
