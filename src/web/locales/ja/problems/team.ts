export const teamProblems = {
  nameTaken:
    '「{{name}}」という名前は、現在または過去の人、招待、エージェントが使用しています。別の名前にしてください。',
  alreadyInvited: '{{name}} への招待はまだ有効です。別の名前にするか、先にその招待を取り消してください。',
  noSuchDevice: 'デバイスまたはトークン {{id}} はありません。「thorp device list」で一覧を確認できます。',
  noSuchInvitation: '未使用の招待 {{id}} はありません。使用済みか、期限切れかもしれません。',
  noSuchHost: '使用できるマシン「{{name}}」はありません。「thorp host list」で一覧を確認できます。',
  hasMachine:
    '{{name}} にはマシンがあるため、ほかの人が代わりにサインインすることはできません。本人がそのマシンで「thorp open」を実行してください。',
  lockedOut:
    '{{name}} さんは {{by}} さんのリンクで再サインインしたため、今はこのチャンネルを読めません。本人であることを {{name}} さんに確認してから、復帰させてください。',
  letBackIn: '{{by}} さんが {{name}} さんを復帰させました。',
  backAfterWait: '復帰を認めるメンバーがいないため、{{name}} さんは待機期間の後に復帰しました。',
  backByCode: '{{name}} さんがリカバリーコードで復帰しました。',
  wrongRecoveryCode: 'このコードで開けるチャンネルはありません。再サインインの時点で持っていたコードが必要です。',
  notLockedOut: '閲覧できないチャンネルはないため、リカバリーコードは使われませんでした。',
  ownerStays: 'チャンネルのオーナーは外せません。先にチャンネルをほかのメンバーに引き継いでください。',
  ownerNotMember: '{{name}} はこのチャンネルのメンバーではありません。先に追加してください。',
  lastMember: 'あなたはこのチャンネルの最後のメンバーです。引き継ぐ人を追加するか、アーカイブしてください。',
  newOwner: '{{name}} がこのチャンネルのオーナーになりました。',
  machineToken:
    'このトークンはマシン {{name}} のもので、マシンと一緒にしか無効にできません。両方を無効にするには: thorp host revoke {{id}}',
  localHostStays: 'ハブ自身のマシンは無効にできません。代わりに THORP_LOCAL_HOST=off でハブを起動してください。',
  hostRevoked: 'そのマシンは無効にされました。作業はそのマシンのブランチに残っています。',
  machineRevoked:
    '{{url}} のハブには、このマシンはもう登録されていません。新しいリンクで参加するか、「thorp leave」を実行してください。',
  stoppedByRevocation: '関係する人またはマシンがアクセス権を失ったため、@{{handle}} は停止しました。',
  hostAway: 'マシンが接続されていません。そのマシンで回答するか、再接続後にここで回答してください。',
  viewOnly: 'このセッションは閲覧用に共有されています。操作できるのはオーナーだけです。',
  runNotShared: 'チャンネルの実行を見られるのはそのチャンネルのメンバーで、それ以外の人には共有できません。',
  handedUnpushed: '以前の作業は別のマシンにあり、プッシュされていないため、この実行はその作業なしで始まります。',

  folderUnmapped:
    'マシン {{name}} には、#{{channel}} 用に承認されたクローンがありません。オーナーがそのマシンで次を実行してください：thorp host allow --repo {{channel}}=DIR',
  folderUnapproved:
    'そのフォルダーはマシン {{name}} で承認されていません。オーナーがそのマシンで次を実行してください：thorp host allow --repo CHANNEL=DIR',
  setupUnapproved:
    '#{{channel}} のセットアップコマンドはマシン {{name}} で承認されていません。オーナーが内容を確認してから、そのマシンで次を実行してください：thorp host allow --setup {{channel}}',
  commandUnapproved:
    'このコマンドはマシン {{name}} で承認されていません。オーナーがそのマシンで次を実行してください：thorp host allow --command LINE',
  askerUntrusted:
    'このメンションは、マシン {{name}} が信頼していない人に由来します。もう一度エージェントをメンションしてください。',
  terminalsOff:
    'マシン {{name}} は、ハブからセッションへの入力を許可していません。オーナーがそのマシンで次を実行してください：thorp host allow --terminals',
  summariesOff:
    'マシン {{name}} は、自身のセッションをこのハブに送りません。見るには、そのマシンで「thorp open --solo」を実行してください。',
  approvalsUnreadable: '{{file}} を読み込めません。修正するか削除してから、もう一度フォルダーを承認してください。',

  upgradeHost: 'このマシンの Thorp {{host}} は、ハブ（{{hub}}）に対して古すぎます。マシンの Thorp を更新してください。',
  upgradeHub: 'ハブの Thorp {{hub}} は、このマシン（{{host}}）に対して古すぎます。ハブの Thorp を更新してください。',
  linkUnreadable: 'ハブとマシンの間で、読み取れない内容が送られました。両方で同じバージョンの Thorp を使ってください。',
  linkUnknownCall:
    'ハブとマシンで Thorp のバージョンが異なり、一方に {{name}} がありません。古いほうを更新してください。',
  hubUnreachable: '{{url}} のハブに接続できません。アドレスとネットワークを確認してください。',
  proxyTooLarge: 'Thorp の手前のプロキシが、大きすぎるとして拒否しました。ハブの管理者に上限を上げてもらってください。',
  demoOnOwnMachine:
    'デモは実行しているマシンでしか開けませんが、この Thorp には公開アドレスがあります。ご自分のマシンで「thorp demo」を実行してください。',
  joinBadLink: 'サインインリンクではありません。招待のリンク全体か、「マシンを接続」のリンクを使ってください。',
  joinInsecure: '別のマシンのハブには、{{url}} ではなく https で接続してください。',
  joinedAlready:
    'このマシンは {{url}} に参加済みです。先に「thorp leave」を実行するか、別の THORP_HOME を使ってください。',
  notJoined: 'このマシンはハブに参加していません。',

  badPublicUrl:
    'THORP_PUBLIC_URL には、https://thorp.example.com のような、パスのない https アドレスを指定してください。',
  badListen:
    'THORP_LISTEN には「{{value}}」ではなく、0.0.0.0:443 のような、このマシンのアドレスとポートを指定してください。',
  listenUnprotected:
    'ループバック以外で待ち受けるには、THORP_PUBLIC_URL に加えて、THORP_TLS_CERT と THORP_TLS_KEY、または THORP_BEHIND_PROXY=on を設定してください。',
  cannotListen: '{{address}} のポート {{port}} で待ち受けできません。THORP_PORT と THORP_LISTEN を確認してください。',
  badCertificate: 'THORP_TLS_CERT と THORP_TLS_KEY に指定された証明書と鍵を使用できません。',
  badSwitch: '{{name}} には「{{value}}」ではなく、on か off を指定してください。',
} as const
