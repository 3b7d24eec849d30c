export const schedulesProblems = {
  noSuchSchedule: 'There is no schedule {{id}}. See "thorp schedule list".',
  cronInvalid:
    '"{{cron}}" is not a cron pattern. Give the minute, hour, day, month and weekday, such as "0 9 * * MON-FRI".',
  cronNever: 'No date fits "{{cron}}". Check its day and month.',
  tooManySchedules: 'You have {{most}} schedules, which is the limit. Remove one first.',
  scheduleWakesNobody: 'The text mentions no agent of #{{channel}}, so it would start no work. Mention one.',
  scheduleBusy: 'Its last run has not ended, and a schedule never runs twice at once.',
  scheduleKeptFailing:
    'The schedule "{{excerpt}}" is paused, as it failed {{times}} times in a row. Fix the cause, then resume it.',
  scheduleLostAgent:
    'The schedule "{{excerpt}}" is paused, as its agent has left the channel. Mention another, then resume it.',
  scheduleArchived:
    'The schedule "{{excerpt}}" is paused, as its channel was archived. Resume it once the channel is back.',
  scheduleOwnerLeft:
    'The schedule "{{excerpt}}" is paused, as {{name}} is no longer a member of the channel. Any member can make a copy of it.',
} as const
