export const compare = {
  compare: {
    title: '比較',
    open: '比較する',
    hint: '各エージェントが別々に作業し、選んだものだけが公開されます',
    held: '選ばれた作業だけが公開されます。',
    decided: '@{{handle}} の作業が選ばれました。',
    missing: 'この比較は表示できません',
    view: '比較する内容',
    replies: '返信',
    changes: '差分',
    noChange: '変更なし',
    choose: '選ぶ',
    chosen: '選択済み',
    notChosen: '未選択',
    confirm: '@{{handle}} の作業を選びますか？',
    publishes:
      'この作業を公開し、ほかのタスクを閉じます。ほかの作業はそれぞれのブランチに残るので、後から選び直せます。',
    publishesNothing:
      '変更がないため、何も公開されません。ほかのタスクは閉じられ、その作業はそれぞれのブランチに残ります。',
    replaces: '@{{handle}} の作業の代わりに公開します。そちらのプルリクエストが開いていれば閉じます。',
    check: { none: '未実行', running: '実行中', passed: '成功', failed: '失敗' },
  },
} as const
