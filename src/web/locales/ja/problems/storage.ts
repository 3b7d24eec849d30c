export const storageProblems = {
  keptInUse: '実行またはセッションが使用中です。終了すると削除できます。',
  keptSpare: '次の実行をすぐに始められるよう、用意してあります。',
  keptUnsaved: 'コミットされていない変更があります。コミットするか削除してから、もう一度クリーンアップしてください。',
  keptOffBranch:
    'どのブランチにもないコミットがあります。その中で「git branch NAME」を実行してから、もう一度クリーンアップしてください。',
  keptLocked: 'ロックされています。「git worktree unlock」を実行してから、もう一度クリーンアップしてください。',
  keptUnchecked: '作業が残っているかどうか判断できません。中身を確認し、何もなければご自身で削除してください。',
} as const
