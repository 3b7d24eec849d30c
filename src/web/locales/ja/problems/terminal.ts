export const terminalProblems = {
  terminalUnknown: 'ターミナルセッション {{id}} は存在しません。「thorp ls --all」で一覧を確認してください。',
  terminalEnded: 'このセッションは終了しました。続けるには再開してください。',
  terminalLive: 'このセッションはまだ動いています。ターミナルを開くか、先に停止してください。',
  terminalIdle: 'このセッションは作業中ではないため、中断するものがありません。',
  terminalNoHistory: 'このセッションにはまだ会話がありません。先にメッセージを送ってください。',
  terminalStartsFresh: 'このセッションには会話がなかったため、同じフォルダーで新しい会話を始めます。',
  terminalResumedFresh:
    '{{name}} に以前の会話が残っていないため、同じフォルダーで新しい会話を始めました。必要なことを伝えてください。',
  terminalFolderGone:
    'フォルダ {{folder}} がなくなっています。元に戻すか、別のフォルダで再開してください（"thorp resume --folder"）。',
  terminalNotReady:
    '{{name}} から準備完了の報告がありません。フォルダーの信頼やサインイン方法を確認している可能性があります。ターミナルを見てください。',
  terminalDialog: '{{name}} が、Thorp からは回答できないダイアログを開いています。ターミナルで回答してください。',
  terminalHolds: 'メッセージは、{{name}} がダイアログに影響なく受け取れるようになるまで保留されます。',
  terminalMessageRefused:
    'エージェントがメッセージを拒否しました。ターミナルで原因を確認して、もう一度送ってください。',
  terminalProviderUnfit: '専用のターミナルがあるのは Claude Code と Codex だけです。どちらかを選んでください。',
  terminalMessageEmpty: 'メッセージに本文がありません。入力して、もう一度送ってください。',
  terminalNeedsTty:
    'アタッチするには、入力と出力の両方がターミナルである必要があります。ターミナルで実行するか、「thorp send」を使ってください。',
} as const
