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
  answered: {
    approve: '{{name}} が承認しました：{{summary}}',
    deny: '{{name}} が拒否しました：{{summary}}',
    reply: '{{name}} が回答しました：{{summary}}',
    grant: '{{name}} がこのタスクで許可済みです：{{summary}}',
    unattended: '承認できる人がいないため拒否されました：{{summary}}',
  },
} as const
