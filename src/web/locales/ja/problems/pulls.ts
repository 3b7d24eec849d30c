export const pullProblems = {
  gitlabSignedOut:
    '{{host}} で使える認証情報が見つかりません。「glab auth login --hostname {{host}}」を実行するか、GITLAB_TOKEN と GITLAB_HOST を設定して Thorp を起動してから、再試行してください。',
  mergeForbidden:
    'お使いのアカウントでは、プルリクエスト #{{number}} をマージできません。リポジトリのメンテナーに依頼してください。',
  mergeRefused:
    'GitHub がプルリクエスト #{{number}} へのこの操作を拒否しました。下の原因を解消してから、もう一度お試しください。',
  autoMergeUnknown: 'マージを予約できるのは GitHub だけです。チェックが成功してからマージしてください。',
  pullConflicts:
    'プルリクエスト #{{number}} は {{files}} で {{base}} と競合しています。「解決」を押すか「thorp pr resolve」を実行して、エージェントに渡してください。',
  noConflict:
    'プルリクエスト #{{number}} に解決が必要な競合はありません。ベースより遅れている場合は、ブランチを更新してください。',
  pullIsDraft:
    'プルリクエスト #{{number}} はドラフトです。レビュー可能な状態にするか「thorp pr ready」を実行してから、マージしてください。',
  pullNotCaughtUp:
    'プルリクエスト #{{number}} に {{commit}} がまだ反映されていません。少し待ってから、もう一度お試しください。',
  baseMergedInstead:
    'このブランチはプッシュ済みのため、リベースの代わりに {{base}} をマージしました。ファイルはエージェントが残したとおりです。',
  rewriteAdded:
    'エージェントが書き換えたコミットはプッシュ済みのため、そのまま残します。ファイルへの変更は新しいコミットに入っています。',
  handConflict:
    '@{{handle}} プルリクエスト #{{number}} が {{base}} と競合しています。そのリモート追跡ブランチ（最新です）を作業ブランチにマージして、競合を解決してください。{{name}} からの依頼です。',
  mergeMethodOff:
    'このリポジトリでは {{method}} によるマージは許可されていません。次から選んでください：{{methods, words}}',
  pullPartlyHidden:
    '一部のチェックやレビューは、Thorp が使うアカウントからは見えません。トークンに、コミットステータス、チェック、プルリクエストの読み取りを許可してください。',
  pullHostOffline:
    '@{{handle}} のマシンがオフラインのため、プルリクエストの状態を確認できません。再接続後にもう一度確認します。',
  pullFolderChanged:
    'このチャンネルのフォルダーは、プルリクエスト #{{number}} の作成時から変わっています。そのブランチで続けるには、元に戻してください。',
  taskWithoutPull: 'このタスクにはプルリクエストがありません。先に公開してください。',
  runWithoutPull: 'この実行にはプルリクエストがありません。プルリクエストを作成または更新した実行を選んでください。',
  nothingToHand:
    'プルリクエスト #{{number}} には、まだエージェントに渡していない該当の失敗したチェックやレビューがありません。',
  commentsTooLong: 'コメントの合計が {{limit, number}} 文字を超えています。2 回に分けて送信してください。',
  diffUnknown: 'その時点の変更またはファイルはマシンにありません。変更の全体をご覧ください。',
  diffGone: 'ブランチがなくなったため、この変更は Git に消去されました。プルリクエストで確認してください。',
  handedBranchRefused:
    '「{{branch}}」はこのタスクのブランチではないため、このマシンでは続行しません。新しく始めるには、このスレッドの外でエージェントをメンションしてください。',
  handedBranchMissing:
    '以前の作業がある {{branch}} がこのマシンのリモートにないため、実行はその作業なしで進みました。両方のマシンが同じリモートを使っているか確認してください。',

  handChecks: '@{{handle}} プルリクエスト #{{number}} の失敗したチェックを修正してください。{{name}} からの依頼です。',
  handReviews: '@{{handle}} プルリクエスト #{{number}} のレビューに対応してください。{{name}} からの依頼です。',
  handBoth:
    '@{{handle}} プルリクエスト #{{number}} の失敗したチェックを修正し、レビューに対応してください。{{name}} からの依頼です。',
  followChecks:
    '@{{handle}} プルリクエスト #{{number}} の失敗したチェックを修正してください。自動フォローアップ（{{turn, number}} / {{limit, number}} 回目）です。',
  followReviews:
    '@{{handle}} プルリクエスト #{{number}} のレビューに対応してください。自動フォローアップ（{{turn, number}} / {{limit, number}} 回目）です。',
  followBoth:
    '@{{handle}} プルリクエスト #{{number}} の失敗したチェックを修正し、レビューに対応してください。自動フォローアップ（{{turn, number}} / {{limit, number}} 回目）です。',
  followUpsSpent:
    'プルリクエスト #{{number}} にはまだ作業が必要ですが、@{{handle}} の自動フォローアップは上限に達しました。返信から渡すか、設定で上限を増やしてください。',
} as const
