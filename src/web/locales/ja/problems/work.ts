export const workProblems = {
  noPlanMode:
    '{{name}} には Thorp が使えるプランモードがありません。プランなしでもう一度メンションするか、別のエージェントを選んでください。',
  planDiscarded: '{{name}} が @{{handle}} のプランを破棄しました。何も変更されていません。',
  fileNotOwn:
    '{{path}} はタスクのフォルダーや一時フォルダーにある通常のファイルではありません。先にそこへコピーしてください。',
  fileTooLargeToPost: '{{path}} は {{megabytes}} MB を超えています。もっと小さいファイルを投稿してください。',
  fileHasSecret: '{{path}} にシークレット（{{rule}}）が含まれているようです。取り除いてから投稿し直してください。',
  noDevCommand: '#{{channel}} には開発コマンドがありません。チャンネルの設定で指定してください。',
  appHasNoFolder:
    'このタスクには現在フォルダーがないため、アプリを実行できません。エージェントをメンションするとフォルダーが戻ります。',
  devUnapproved:
    '#{{channel}} の開発コマンドは {{name}} で承認されていません。所有者はそのマシンで「thorp host allow --dev {{channel}}」を実行できます。',
  notAtLimit:
    'この実行は使用量の上限で止まっていないか、タスクがすでに再開されています。スレッドでエージェントをメンションしてください。',
  resetUnknown:
    'プロバイダーから上限のリセット時刻が通知されていません。後で再試行するか、別のエージェントで続けてください。',
  publishFirst:
    '@{{handle}} は別のマシンで動作しており、ここまでの作業はプッシュされていません。先に公開してください。',
  stuckOnChecks: 'プルリクエスト #{{number}} のチェックが失敗しました。対応中のエージェントはいません。',
  stuckOnConflict: 'プルリクエスト #{{number}} は {{base}} と競合しています。対応中のエージェントはいません。',
} as const
