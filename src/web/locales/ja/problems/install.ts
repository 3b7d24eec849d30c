export const installProblems = {
  pushNeedsDevice:
    '通知はデバイスに届きますが、この呼び出しはデバイスからのものではありません。アプリの設定でオンにしてください。',
  pushServiceUnknown:
    'プッシュサービス {{origin}} は Thorp に登録されていません。Thorp の運用者が THORP_PUSH_ORIGINS で許可できます。',
  pushOff: 'このデバイスは通知に登録されていないか、登録が失効しています。もう一度通知をオンにしてください。',
  pushFailed: 'プッシュサービス {{origin}} が通知を受け付けませんでした。Thorp から接続できるか確認してください。',
  pushUnavailable:
    'このブラウザーはプッシュサービスに登録できませんでした。オンラインであることと、設定でプッシュメッセージが許可されていることを確認してください。',

  olderRunning:
    '実行中の Thorp は、このコマンドより古いビルドです。「thorp up」で入れ替えてください。エージェントは作業を続けます。',
  stillRunning: 'Thorp に停止を指示しましたが、まだ動いています。少し待ってから、もう一度お試しください。',

  serviceUnsupported:
    'Thorp は {{platform}} のサービスマネージャーに対応していません。お使いのサービスマネージャーで「thorp serve」を実行してください。',
  serviceFailed:
    '「{{command}}」が失敗しました。このマシンでそのサービスマネージャーが動いていることと、su や sudo を使わず本人としてログインしていることを確認してください。',
  serviceNotUp: 'サービスはインストールされましたが、Thorp が起動しませんでした。{{log}} を確認してください。',
  folderProtected:
    'macOS が Thorp による {{folder}} へのアクセスを拒否しています。サービスは「書類」「デスクトップ」「ダウンロード」を読み取れません。別のフォルダーを使うか、システム設定の「プライバシーとセキュリティ」で {{node}}（ターミナルから Thorp を起動する場合はそのターミナル）にフルディスクアクセスを許可し、Thorp を再起動してください。',
  serviceBadPath: 'パス {{path}} には制御文字が含まれるため、サービスに指定できません。別の場所に移動してください。',
  serviceNoVariable: '変数「{{name}}」は設定されていません。export してから、名前だけを --env に指定してください。',
} as const
