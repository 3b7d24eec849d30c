export const conversation = {
  steering: {
    steers: '作業中の @{{handle}} にすぐ伝えます',
    steersLater: '@{{handle}} はターンの終了後に読みます',
    queues: '@{{handle}} の作業が終わるまで待ちます',
    queue: '順番待ちにする',
    steer: 'すぐ伝える',
    receipt: { held: '@{{handle}} を待っています', sent: '@{{handle}} に送信済み', read: '@{{handle}} が読みました' },
    answered: '返信で回答済み',
    ended: '実行は途中で終了しました',
  },
  context: { full: 'コンテキスト {{share}} 使用', tokens: '{{size, number}} トークン中 {{used, number}}' },
} as const
