export const compareProblems = {
  noSuchComparison: '{{id}} は比較に含まれていません。比較は「thorp post --compare」で始められます。',
  compareNeedsAgents:
    '比較には、このチャンネルのエージェントが 2 つ以上必要です。別のエージェントもメンションしてください。',
  compareNeedsNewTasks:
    '比較ではエージェントごとに新しいタスクを作るため、スレッド、ブランチ、プルリクエストの続きにはできません。チャンネルに直接投稿してください。',
  notChosen:
    'このタスクは比較の一部で、公開されるのは選ばれたものだけです。比較の画面か「thorp choose {{id}}」で選んでください。',
  alreadyChosen: 'すでに @{{handle}} の作業が選ばれています。置き換えるには --instead を付けて選び直してください。',
  chosenAtWork: '@{{handle}} はまだ作業中です。終わるのを待つか停止してから選んでください。',
  chosenPullClosed:
    'このタスクのプルリクエスト #{{number}} は閉じられています。再オープンして更新するか、エージェントに修正を依頼してから選んでください。',
  comparisonDecided: '{{name}} が @{{handle}} の作業を選びました。',
  alternativeStaysOpen: '@{{handle}} のタスクを閉じられませんでした。公開はされません。後で閉じてください。',
} as const
