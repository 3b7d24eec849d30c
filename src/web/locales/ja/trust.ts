export const trust = {
  confirmation: {
    waiting: 'マシンでの確認を待っています',
    hint: 'チームのハブからの要求です。以下はこのマシン自身が把握している内容です。心当たりのあるものだけを承認してください。',
    withdraw: '取り下げる',
    later: '「thorp host allow」と「thorp host forbid」で後から変更できます。',
    step: { title: 'サンドボックスの外の操作を行いますか？', approve: '承認', deny: '拒否' },
    setup: { title: 'チームのハブであなたの設定を使いますか？', approve: '読み込む', deny: '使わない' },
    trust: { title: 'チームのハブを引き続き信頼しますか？', approve: '信頼を続ける', deny: 'サンドボックス内に制限' },
    setupLeftOut:
      'マシンはこのハブにあなたの設定を任せていません。そのマシンで実行してください：thorp host allow --trust-hub setup',
    confined: 'サンドボックスの外の操作はマシンで確認します',
    trusted: 'このハブに任せているもの：{{powers}}',
    power: {
      answers: '回答',
      runs: 'サンドボックスの外の実行',
      setup: 'オーナーの設定',
      merges: 'マージと保留中のプッシュ',
    },
  },
} as const
