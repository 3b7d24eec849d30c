export const schedulesProblems = {
  noSuchSchedule: 'スケジュール {{id}} はありません。「thorp schedule list」で確認してください。',
  cronInvalid:
    '「{{cron}}」は cron 式ではありません。「0 9 * * MON-FRI」のように、分、時、日、月、曜日を指定してください。',
  cronNever: '「{{cron}}」に当てはまる日付がありません。日と月を確認してください。',
  tooManySchedules: 'スケジュールが上限の {{most, number}} 件に達しています。先にどれかを削除してください。',
  scheduleWakesNobody:
    '本文が #{{channel}} のエージェントをメンションしていないため、作業が始まりません。メンションを入れてください。',
  scheduleBusy: '前回の実行がまだ終わっていません。スケジュールが重ねて実行されることはありません。',
  scheduleKeptFailing:
    'スケジュール「{{excerpt}}」は {{times, number}} 回続けて失敗したため、一時停止しています。原因を直してから再開してください。',
  scheduleLostAgent:
    'スケジュール「{{excerpt}}」は、エージェントがチャンネルからいなくなったため、一時停止しています。別のエージェントをメンションしてから再開してください。',
  scheduleArchived:
    'スケジュール「{{excerpt}}」は、チャンネルがアーカイブされたため、一時停止しています。チャンネルを戻してから再開してください。',
  scheduleOwnerLeft:
    'スケジュール「{{excerpt}}」は、{{name}} がチャンネルのメンバーでなくなったため、一時停止しています。メンバーは誰でもコピーを作れます。',
} as const
