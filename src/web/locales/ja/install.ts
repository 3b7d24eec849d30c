export const install = {
  tabs: { label: '主なページ', chat: 'チャット', waiting: '{{count, number}} 件が待機中', unread: '未読メッセージ' },
  install: {
    title: 'アプリ',
    action: 'Thorp をインストール',
    button: 'インストール',
    offer: 'Thorp を専用のウィンドウで開けます。アイコンには、待っている件数が表示されます。',
    installed: 'Thorp はアプリとして動いています。',
    byMenu:
      'Thorp を専用のウィンドウとアイコンで使うには、ブラウザーのメニューで「インストール」「Dock に追加」「ホーム画面に追加」のいずれかを選んでください。',
    insecure: 'アプリのインストールと通知は、https またはローカルのアドレスでだけ使えます。',
  },
  pasteLink: {
    label: 'またはサインインリンクを貼り付け',
    submit: 'サインイン',
    wrong: 'サインインリンクではありません。# 以降も含めて、リンク全体をコピーしてください。',
  },
  push: {
    title: 'このデバイスの通知',
    open: 'アプリを開いているとき',
    openHint: 'デスクへの新しいリクエスト、あなたへのメンション、ダイレクトメッセージを通知します。',
    allow: '許可',
    allowed: 'オン',
    blocked: 'ブロック中',
    closed: 'アプリを閉じているとき',
    closedHint:
      'ブラウザーのプッシュサービス経由で、暗号化して送ります。誰が待っているかだけを伝え、内容は含みません。',
    unsupported:
      'このブラウザーでは使えません。iPhone や iPad では、Thorp をホーム画面に追加して、そこから開いてください。',
    turnOn: 'オンにする',
    turnOff: 'オフにする',
    sendTest: 'テスト送信',
    test: 'このデバイスに通知が届きます',
    signInLink: '{{name}} さんが、あなたとしてサインインできるリンクを作成しました',
    addressed: '{{name}} が #{{channel}} であなた宛てに投稿しました',
  },
  offline: {
    title: 'Thorp が応答しません',
    text: '起動していないか、このデバイスから接続できません。復帰すると、このページから自動で開きます。',
    start: '起動するには、インストールしたマシンで実行してください。',
  },
} as const
