export const villageProblems = {
  noSuchSession: 'セッション {{id}} は存在しません。「thorp ls --all」で一覧を確認できます。',
  sessionAmbiguous: '「{{id}}」に一致するセッションが複数あります。ID をもっと長く指定してください。',
  noSuchProject:
    'プロジェクト「{{name}}」をひとつに特定できません。パスで指定してください。「thorp project list」で一覧を確認できます。',
  projectInUse: '{{name}} ではまだセッションが動いています。停止してからプロジェクトを削除してください。',
  changesOutsideGit: '{{folder}} は Git リポジトリの中にないため、何が変更されたか分かりません。',
  noSuchSpace: 'スペース「{{name}}」は存在しません。名前を確認するか、作成してください。',
  spaceNameTaken: '「{{name}}」というスペースはすでにあります。別の名前にしてください。',
  sessionOver: 'このセッションは終了しました。',
  sessionLive:
    'この会話は動作中のセッションで開かれており、二重に再開すると混乱します。先にそのセッションを終了してください。',
  noTerminalUi: 'Thorp がターミナル UI を起動できるのは、Claude Code と Codex だけです。',
  runTakesMentions:
    'このセッションはチャンネルのものです。続けるには、実行のスレッドで {{name}} をメンションしてください。',
  runHasNoTerminal: 'チャンネルの実行にはターミナルがありません。動作はログで確認できます。',
  backgroundStopped:
    '@{{handle}} が終了したときに次の処理がまだ動いていたため、停止しました。結果が必要な場合は、もう一度エージェントをメンションしてください。',
  noSuchUndelivered:
    'そのメッセージはもう残っていないため、再送信も破棄もできません。会話を確認するか、もう一度入力してください。',
  notWorking: '作業中ではありません。',
  notDismissable: '閉じられるのは失敗だけです。このリクエストは、回答するかセッションが終了すると消えます。',
  dismissInstead: '失敗には回答できません。閉じるか、エージェントに再試行させてください。',
} as const
