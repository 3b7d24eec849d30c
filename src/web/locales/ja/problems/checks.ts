export const checkTexts = {
  checkHost: 'マシン {{name}} は接続されています。',
  checkCli: '{{name}} はインストール済みで、サインインしています。',
  checkNoCli:
    'このマシンには、サインイン済みのコーディングエージェントがありません。セットアップするか、「thorp demo」をお試しください。',
  checkHandle: 'メッセージは @{{handle}} をメンションしています。',
  checkAgents: '#{{channel}} のエージェント：{{handles, words}}',
  checkNoAgents: '#{{channel}} にはエージェントがいません。追加してからメンションしてください。',
  checkNoMention:
    'メッセージにメンションがありません。エージェントはメンションされたときだけ動きます。@{{handle}} を付けて、もう一度投稿してください。',
  checkQuoted: '@{{handle}} がコードか引用の中にあるため、呼び出されません。通常のテキストでメンションしてください。',
  checkNotWoken:
    '投稿の時点では @{{handle}} は呼び出されませんでした。編集や、あとからのエージェントの追加では呼び出されません。もう一度投稿してください。',
  checkNotPerson: 'ここでエージェントを呼び出せるのは、人のメッセージだけです。',
  checkWorktree: '{{folder}} からワークツリーを作成できます。',
  checkNoRequest: '人の対応を待っているものはありません。',
  checkWaiting:
    '{{name}} が {{owner}} の回答を待っています：{{summary}}。カードで回答するか、「thorp desk」を確認してください。',
  checkQueuedBehind: '@{{handle}} は先の実行が終わるのを待っています。そのまま待つか、先の実行を停止してください。',
  checkQueuedFull:
    '{{max, number}} 件の実行が進行中のため、@{{handle}} は空きを待っています。どれかを停止するか、THORP_MAX_RUNS を増やしてください。',
  checkPreparing: '@{{handle}} はワークツリーを準備中です。セットアップコマンドによっては時間がかかります。',
  checkWorking: '@{{handle}} は作業中で、終わると返信します。実行を開くと様子を確認できます。',
  checkRetrying: '@{{handle}} はモデルに接続できず、再試行しています。そのまま待つか、実行を停止してください。',
  checkUnknown:
    '@{{handle}} の CLI から状況の報告がありません。この状態が続く場合は、実行を停止して再試行してください。',
  checkPublishing: '@{{handle}} は作業を終え、保存しているところです。',
  checkReplied: '@{{handle}} は返信済みです。',
} as const
