export const tasks = {
  task: {
    open: 'タスクを開く',
    untitled: 'タスク',
    missing: 'このタスクは見つかりません',
    state: { working: '作業中', 'needs-you': '対応待ち', review: 'レビュー待ち', done: '完了' },
    tab: { conversation: '会話', changes: '変更', runs: '実行' },
    thread: 'スレッドへ移動',
    worktree: 'ワークツリー',
    publish: '公開',
    publishAnyway: 'このまま公開',
    unpushed: 'この作業はマシンに保存されており、まだプッシュされていません。',
    partlyPushed: '最新の作業はマシンに保存されており、まだプッシュされていません。',
    unpushedBadge: '未プッシュの作業',
    mergeUnpushed:
      'このタスクには、プッシュされていない保存済みの作業があります。今マージすると、その作業は含まれません。',
    runPart_other: 'この実行で {{count, number}} 個のファイルを変更',
    viewPart: 'この実行の差分を表示',
    empty: 'このタスクは何も変更していません。',
  },
} as const
