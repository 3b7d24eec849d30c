export const sessionProblems = {
  cliMissing:
    '{{name}} がインストールされていないか、見つかりません。「{{command}}」でインストールするか、{{variable}} を設定してください。',
  cliBroken: '{{name}} は {{path}} にありますが、動作しません。「{{command}}」で再インストールしてください。',
  cliTooOld:
    '{{path}} の {{name}} {{version}} は古すぎます。Thorp には {{oldest}} 以降が必要です。「{{command}}」で更新してから、もう一度お試しください。',
  envrcFailed:
    'direnv が {{folder}} の環境を読み込めませんでした。.envrc を修正するか「direnv deny」で無効にしてから、もう一度お試しください。',
  cliSettingsBroken:
    '{{name}} が設定を読み込めません。{{path}} の {{line}} 行目に誤りがあります。修正して再試行してください。',
  cliSignedOut:
    '{{name}} にサインインしていないか、サインインが拒否されました。「{{command}}」を実行して、再試行してください。',
  cliCrashed: '{{name}} が予期せず終了しました（{{status, words}}）。再試行し、繰り返す場合は更新してください。',
  cliStalled: '{{name}} は起動しましたが、応答がありません。ターミナルで動くことを確認して、再試行してください。',
  cliRefused: '{{name}} がセッションの開始を拒否しました。設定を確認し、更新してから再試行してください。',
  apiKeyMissing:
    'このエージェントは API キーで支払う設定ですが、{{name}} にキーがありません。{{variable}} を設定して Thorp を再起動するか、エージェントの課金を変更してください。',
  apiKeyUnused:
    'このエージェントは API キーで支払う設定ですが、{{name}} の設定ではサインインが使われます。その設定でモデルプロバイダーにキーを指定するか、エージェントの支払い方法を変更してください。',
  loopbackProxied:
    '{{path}} の設定では、Thorp のツールとそのトークンがプロキシを経由してしまいます。その NO_PROXY または no_proxy に 127.0.0.1 を追加してから、もう一度お試しください。',
  usageLimit: '{{name}} が使用量の上限に達しました。しばらくしてから再試行してください。',
  usageLimitUntil: '{{name}} が使用量の上限に達しました。{{resetsAt, hostTime}} 以降に再試行してください。',
  noCredit:
    '{{name}} が使うアカウントのクレジットがなくなりました。クレジットを追加するか上限を引き上げて、再試行してください。',
  modelOverloaded: '{{name}} のモデルが過負荷か、停止しています。数分後に再試行してください。',
  modelUnreachable: '{{name}} がモデルに接続できませんでした。ネットワークとプロキシを確認して、再試行してください。',
  modelUnknown:
    'モデル「{{model}}」は {{name}} に存在しないか、このアカウントでは使えません。別のモデルを選んでください。',
  turnFailed: '{{name}} がエラーで停止しました。原因を解消してから再試行してください。',
  toolsUnavailable:
    '{{name}} が Thorp のツールに接続できず、返信できませんでした。127.0.0.1 の MCP サーバーが設定で許可されていることを確認して、再試行してください。',
  keeperLost:
    'このセッションを管理していたプロセスが、マシンの再起動または手動の操作で終了しました。再試行してください。',
  keeperVersion: 'このセッションは別のバージョンの Thorp で開始されました。そのバージョンで終了してください。',
  sessionEnded: 'このセッションは終了しました。新しく始めるには、もう一度エージェントをメンションしてください。',
  sessionFolderMissing:
    'フォルダー {{folder}} がなくなったため、エージェントを開始できません。再試行すると作り直されます。',
  answerMismatch: 'その回答はリクエストに合いません。許可には承認か拒否で、質問には回答で応じてください。',
} as const
