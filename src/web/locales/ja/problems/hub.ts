export const hubProblems = {
  unexpected:
    'Thorp の内部で問題が発生しました。再試行し、繰り返す場合はデータフォルダーの thorp.log を確認してください。',
  invalidInput: '入力が正しくありません。',
  tooLarge: '上限の {{limit, words}} を超えています。サイズを減らしてください。',
  tooFast:
    '1 分あたり {{limit, number}} 件の上限を超えたため、受け付けませんでした。1 分待ってから送り直してください。',
  tooManyCodes:
    '無効なサインインリンクが何度も試されました。「thorp open」で新しいリンクを取得すれば、すぐに使えます。',
  tooIntricate:
    'JSON の入れ子が {{depth, number}} 段を超えているか、値が {{values, number}} 個を超えています。分けて送ってください。',
  notJson: '呼び出しの本文が JSON ではありません。UTF-8 の JSON オブジェクトを 1 つ送ってください。',
  noSuchCall: 'その API 呼び出しは存在しません。呼び出しは POST /api/channels/list の形式です。',
  unreachable: 'Thorp が起動していません。「thorp」で起動してください。',
  signedOut: 'サインインしていません。「thorp open」で新しいサインインリンクを取得してください。',
  linkExpired: 'このサインインリンクは使用済みか、期限切れです。「thorp open」で新しいリンクを取得してください。',
  foreignOrigin: 'Thorp は、自身のアドレスにある自身のページにだけ応答します。「thorp open」を実行してください。',
  forbidden: 'この操作を行う権限がありません。オーナーに依頼してください。',
  notMember:
    '#{{name}} のメンバーでないため、この操作はできません。チャンネルに参加するか、メンバーに追加を依頼してください。',
  insideSession: 'エージェントはこの操作を行えません。人がアプリか自分のターミナルで行ってください。',
  portTaken: 'ポート {{port}} は別のプログラムが使用中です。THORP_PORT に空いているポートを設定してください。',
  badSetting: '{{name}} には「{{value}}」ではなく、{{min}} から {{max}} までの整数を指定してください。',
  alreadyRunning:
    '別の Thorp が {{home}} を使用中です。「thorp down」で停止するか、別の THORP_HOME を設定してください。',
  startFailed: 'Thorp が起動しませんでした。「thorp serve」を実行するか {{log}} を読んで、原因を確認してください。',
  newerData: 'このデータは新しいバージョンの Thorp で書き込まれました。開くには Thorp を更新してください。',
  hostMissing:
    'エージェントはあなた自身のマシンで動きますが、接続中のマシンがありません。「thorp join」で接続してから、そのマシンで「thorp」を実行してください。',
  hostOffline: 'マシン {{name}} は接続されていません。そのマシンで Thorp を起動してください。',
  noSuchChannel: 'チャンネル #{{name}} は存在しません。名前を確認するか、作成してください。',
  noSuchMessage: 'このチャンネルにメッセージ {{id}} はありません。ID を確認してください。',
  noSuchAgent: '#{{channel}} に @{{handle}} はいません。ハンドルを確認するか、エージェントを追加してください。',
  noSuchTask: 'タスク {{id}} は存在しません。「thorp tasks」で一覧を確認できます。',
  noSuchRun: '実行 {{id}} は存在しません。「thorp runs」で一覧を確認できます。',
  noSuchRequest: '未回答のリクエスト {{id}} はありません。すでに回答済みかもしれません。',
  channelNameTaken: '#{{name}} というチャンネルはすでにあります。別の名前にしてください。',
  handleTaken: 'ハンドル @{{handle}} は使用済みで、再利用はできません。@{{free}} をお試しください。',
  noFolder:
    '#{{channel}} にはエージェントが作業するフォルダーがありません。チャンネルの詳細で Git リポジトリを選んでください。',
  emptyMessage: 'メッセージが空です。何か入力するか、ファイルを添付してください。',
  fileFailed: 'ファイル {{path}} を転送できませんでした。ファイルを確認して、再試行してください。',
  noSuchFile: 'そのファイルは存在しないか、別のメッセージのものです。もう一度添付してください。',
  noSuchPerson: 'このワークスペースに「{{name}}」という人はいません。名前を確認してください。',
  noSuchHandle: '@{{handle}} というエージェントは、これまで存在していません。ハンドルを確認してください。',
  noSuchProposal: 'この実行は操作 {{id}} を提案していません。',
  noSuchPullRequest:
    'そのプルリクエストを作成した実行は、このチャンネルにありません。新しいプルリクエストは返信のあとに作成されます。',
  pullRequestEnded: 'プルリクエスト #{{number}} はすでに{{state, words}}されています。',
  nameAmbiguous: '「{{name}}」という名前が複数あります。ID で指定してください。',
  alreadyHere:
    '@{{handle}} はすでにこのチャンネルにいます。別のエージェントを追加するには @{{free}} を使ってください。',
  channelArchived: '#{{name}} はアーカイブ済みです。先にアーカイブを解除してください。',
  messageDeleted: 'そのメッセージは削除されました。',
  confirmStop:
    '進行中の実行（{{runs, number}} 件）を停止します。作業はブランチに保存されます。続けるには確定してください。',
  alreadyDone: '{{name}} がすでに実施しました。',
  cannotRetry: '再試行できるのは、メンションの最新の実行が失敗または停止した場合だけです。',
  alreadyAnswered: 'このリクエストは回答済みです。エージェントが先へ進むと、デスクから消えます。',
  needsReply: 'このリクエストは質問です。すべての項目に回答するか、拒否してください。',
  needsDecision: 'このリクエストには判断が必要です。承認するか、拒否してください。',
  agentRetired:
    '@{{handle}} は削除されたため、誰も呼び出されませんでした。ほかのエージェントをメンションするか、新しく追加してください。',
  agentNotHere:
    '@{{handle}} はこのチャンネルにいないため、誰も呼び出されませんでした。エージェントを追加して、もう一度メンションしてください。',
  agentMisspelled: 'このチャンネルに @{{handle}} はいないため、誰も呼び出されませんでした。@{{meant}} のことですか？',
  stoppedBy:
    '{{name}} が @{{handle}} を停止しました。作業を引き継ぐには、再試行するか、このスレッドでメンションしてください。',
  interruptedBy:
    '{{name}} が @{{handle}} を中断しました。作業を引き継ぐには、再試行するか、このスレッドでメンションしてください。',
  stoppedByRemoval: '@{{handle}} はこのチャンネルから外されたため、停止しました。',
  stoppedByArchive: 'このチャンネルがアーカイブされたため、@{{handle}} は停止しました。',
  stoppedByFolder:
    'チャンネルのフォルダーが変更されたため、@{{handle}} は停止しました。新しいフォルダーで作業するには、もう一度メンションしてください。',
  stoppedByDeletion: 'メンションが削除されたため、@{{handle}} は開始しませんでした。',
  stoppedAtShutdown:
    'Thorp が終了したため、@{{handle}} は停止しました。作業を引き継ぐには、再試行するか、このスレッドでメンションしてください。',
  saidNothing: '@{{handle}} は何も言わずに終了しました。内容を詳しくして、このスレッドでメンションしてください。',
  endedEarly: '@{{handle}} のセッションは返信の前に終了しました。再試行するか、このスレッドでメンションしてください。',
  sessionLost:
    'このセッションのファイルがなくなったため、続行できません。再試行するか、このスレッドでエージェントをメンションしてください。',
  newSession: '以前のセッションは閉じられたため、@{{handle}} は最近のメッセージをもとに新しいセッションを始めます。',
  savedAfterReply:
    '@{{handle}} はこの返信の後にファイルを変更しました。変更は {{branch}} に保存されており、まだプッシュされていません。',
  keptLocal:
    'このチャンネルは作業をローカルに保つ設定のため、プッシュされません。チャンネルの設定でオフにするか、ブランチを自分でプッシュしてください。',
  nothingToPublish: 'この実行には、公開できる保存済みの変更がありません。',
  branchBusy: 'このブランチでは実行が進行中です。終了時に公開されます。',
  pushDeclined:
    'プッシュが拒否されたため、作業はローカルのブランチに残っています。再試行すると、もう一度確認されます。',
  pushSuperseded: 'プッシュが承認される前に、あとの実行がこのブランチを引き継ぎました。',
} as const
