export const collisions = {
  collisions: {
    label: 'コンフリクト',
    withTask: 'コンフリクトするタスク：',
    withBase: '{{base}} とコンフリクトします',
    withItsBase: 'ベースとコンフリクトします',
    withTitle: '「{{title}}」とコンフリクトします',
    withTasks_other: '{{count, number}} 件のタスクとコンフリクトします',
    moreFiles_other: 'ほか {{count, number}} ファイル',
    moreTasks_other: 'ほか {{count, number}} 件のタスクを表示',
    inProject_other: '{{count, number}} 件のタスクがコンフリクトします',
    unknown: 'コンフリクトの有無は不明です',
    autoUpdate: 'マージの後にほかのタスクを更新する',
    autoUpdateHint: 'コンフリクトしないタスクにベースをマージしてプッシュし、チェックを再実行します。',
  },
  demoTour: { mended: 'チェックの修正', collide: '2 つのタスクの衝突', reviewed: 'レビュー' },
} as const
