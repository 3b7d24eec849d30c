export const sandbox = {
  edge: {
    host: { title: '新しいホストへの接続を許可しますか？', hint: '{{host}} は、接続できるホストに含まれていません。' },
    read: {
      title: '別のフォルダーの読み取りを許可しますか？',
      hint: '{{folder}} はタスクのフォルダーの外にあります。',
    },
    write: {
      title: '別のフォルダーへの書き込みを許可しますか？',
      hint: '{{folder}} はタスクのフォルダーの外にあります。',
    },
    command: {
      title: 'サンドボックスの外で実行しますか？',
      hint: 'あなた自身のコマンドと同じように、ファイルを読んだり変更したりできます。',
    },
    file: {
      title: '保護されたファイルの使用を許可しますか？',
      hint: 'このファイルはタスクのフォルダーの外にあるか、ほかのプログラムの動作を左右します。',
    },
  },
  sandbox: {
    label: 'サンドボックス',
    allowedHosts: {
      label: 'エージェントが接続できるホスト',
      hint: 'api.example.com や *.example.com のように、1 行に 1 つ書きます。パッケージレジストリは不要です。',
    },
    readFolders: {
      label: 'エージェントが読めるフォルダー',
      hint: '~/code/shared のように、1 行に 1 つ書きます。あなたのマシンでのみ有効です。',
    },
    atEdge: '新しいホストやフォルダーを使うときと、サンドボックスの外に出るときだけ確認します。',
    eachStep: { title: '操作ごとに承認', hint: '編集と、読み取り以外のコマンドの前に毎回確認します。' },
    lacking: 'それまでの間、エージェントは編集やコマンドの前に毎回確認します。',
    unconfined: '承認した操作は、サンドボックスなしで実行されます。',
  },
  grant: {
    task: 'このタスクで許可',
    channel: 'チャンネルに保存',
    covers: '「このタスクで許可」の対象：{{words}}',
    title: 'このタスクで許可済み',
    withdraw: '取り消す',
    host: 'ホスト {{host}}',
    read: '{{folder}} の読み取り',
    write: '{{folder}} の読み書き',
    tool: 'ツール {{name}}',
    edits: 'タスクのフォルダー内の編集',
    exact: '「{{command}}」と完全に同じコマンド',
    prefix: '「{{command}}」で始まるコマンド',
    outside: '{{words}}（サンドボックスの外）',
  },
  answered: {
    approve: '{{name}} が承認しました：{{summary}}',
    deny: '{{name}} が拒否しました：{{summary}}',
    reply: '{{name}} が回答しました：{{summary}}',
    grant: '{{name}} がこのタスクで許可済みです：{{summary}}',
    unattended: '承認できる人がいないため拒否されました：{{summary}}',
  },
} as const
