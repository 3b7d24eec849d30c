export const trustProblems = {
  confirmOnMachine:
    'マシン {{name}} で確認を待っています。オーナーがそのマシンで「thorp desk」または「thorp open --solo /desk」から回答します。',
  notConfirmed: 'マシンのオーナーは、これを承認しませんでした。',
  confirmationWithdrawn: 'マシンで確認される前に取り下げられました。',
  tooManyConfirmations: 'このマシンでは確認待ちが多すぎます。オーナーが「thorp desk」で回答してください。',
  answerOnMachine:
    'そのマシンのターミナルか「thorp desk」で回答してください。ここから回答するには、そのマシンで次を実行します：thorp host allow --trust-hub answers',
  hubLinkRefused: 'ハブが返したリンクはウェブのアドレスではないため、開きませんでした。',
  commandsDeclined: 'コマンドが承認されなかったため、何も変更していません。',

  askLevel:
    '{{folder}} のタスクで {{provider}} をサンドボックスなしで起動します。そのセッションが終わるまで、ハブはあなたの権限で任意のコマンドを実行させられます。',
  askAcp:
    '{{folder}} のタスクでこの ACP エージェントを起動します。サンドボックスの制限はなく、指示の内容はハブが決めます。',
  askHosts: '今後、サンドボックスからこれらのホストへの接続を許可します。',
  askFolders: '今後、サンドボックスからこれらのフォルダーの読み取りを、無視されたファイルも含めて許可します。',
  askBase:
    '今後、{{folder}} のブランチ {{branch}} の内容に対して、セットアップコマンドをサンドボックスなしで実行します。',
  askCheck:
    'エージェントが書いた {{folder}} のコミット {{commit}} に対して、このチェックをサンドボックスなしで実行します。',
  askOutside: '{{folder}} のエージェントに、これをサンドボックスの外で行うことを許可します。',
  askHost: '{{folder}} のエージェントに、{{host}} への接続を許可します。',
  askRead: '{{folder}} のエージェントに、{{path}} の読み取りを許可します。',
  askWrite: '{{folder}} のエージェントに、{{path}} への書き込みを許可します。',
  askTool: '{{folder}} のエージェントに、サンドボックスの制限を受けないツール {{tool}} の使用を許可します。',
  askTerminal: '{{folder}} のタスクで、あなたの設定とハブの指示を使って {{provider}} を開きます。',
  askShell: '{{folder}} のタスクでシェルを開きます。そこのファイルはエージェントが書いたものです。',
  askEditor: '{{folder}} のタスクをエディターで開けるようにします。そこのファイルはエージェントが書いたものです。',
  askPush: '保留中の {{folder}} のコミット {{commit}} をブランチ {{branch}} にプッシュします。',
  askMerge: 'あなたのアカウントで、{{branch}} のコミット {{commit}} を {{base}} にマージします：{{url}}',
  askClosePull: 'あなたのアカウントで、{{branch}} のプルリクエストを閉じます：{{url}}',
  askMarkReady: 'あなたのアカウントで、{{branch}} のプルリクエストをレビュー可能にします：{{url}}',
  askMarkDraft: 'あなたのアカウントで、{{branch}} のプルリクエストをドラフトにします：{{url}}',
  askCancelMerge: 'あなたのアカウントで、{{branch}} のマージを取り消します：{{url}}',
  askUpdateBranch: 'あなたのアカウントで、{{base}} をマージしてブランチ {{branch}} にプッシュします：{{url}}',
  askRetarget: 'あなたのアカウントで、{{branch}} のプルリクエストのベースを {{base}} に変更します：{{url}}',
  askSetup:
    'このハブの実行では、あなたのスキル、メモリー、フック、プラグイン、MCP サーバーを使っていません。これらはサンドボックスの外で動くため、ハブに悪用されるおそれがあります。今後は読み込みますか？',
  askTrust:
    'このマシンは今もハブを全面的に信頼しているため、ハブを管理する人は任意のコマンドを実行できます。代わりに、ハブをサンドボックス内に制限し、それ以外はここで確認するようにできます。その場合、そうした操作をスマートフォンから承認することはできません。',
} as const
