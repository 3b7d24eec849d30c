export const collisionsProblems = {
  gitTooOldForConflicts:
    'コンフリクトの検出には git 2.38 以降が必要ですが、このマシンの git は {{version}} です。git を更新してください。',
  conflictsHostOffline: 'この作業があるマシン {{name}} が接続されていません。',
  conflictsPending: 'Git がマージを試している途中です。',
  notUpdated:
    'このタスクを {{base}} に合わせて更新できませんでした。作業はそのまま残っており、次のマージの後に再試行します。',
  draftRefused:
    'チェックは失敗しましたが、プルリクエスト #{{number}} をドラフトにできませんでした。マージできる状態のままです。',
} as const
