import * as fr from '../../src/web/locales/fr/index.ts'
import { createI18n } from '../../src/web/locales/i18n.ts'
import * as ja from '../../src/web/locales/ja/index.ts'
import { PRICED } from '../support/own-totals.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { button, dialog } from './app.ts'

export function wordsOf(language) {
  const i18n = createI18n()
  ;({ ja, fr })[language]?.install(i18n)
  return i18n.getFixedT(language)
}

/** Two people, a channel with a reply, a thread, a notice and a request, and a room whose exchange has paused. */
export async function furnish(thorp) {
  const { api, models } = thorp
  await api.people.rename({ name: 'Aiko Tanaka' })
  const member = await thorp.addPerson('Camille Lefèvre')
  await api.people.invite({ name: 'Noor' })
  const chat = await scene(thorp, 'claude', { permissions: 'ask', channel: { topic: 'Uploads and retries' } })
  const room = await scene(thorp, 'codex', { model: PRICED.codex, channel: { room: true, turnLimit: 1, budgetUsd: 5 } })
  const { handle: reviewer } = await api.agents.add({ channel: room.channel, provider: 'claude', permissions: 'read' })
  for (const { channel } of [chat, room]) await api.channels.addMember({ channel, person: member.id })

  const answer = 'The limit is **five**, in `retry.ts`:\n\n```ts\nexport const limit = 5 // tries\n```'
  const done = await chat.mention([write('retry.ts', 'export const limit = 5\n'), reply(answer)], {
    text: 'limit the retries',
  })
  const paused = room.ask([reply(`Over to you. ${models.script([reply('Reviewed.')])}`, { to: [reviewer] })])
  await api.desk.answer({ id: (await done.request()).id, answer: { type: 'approve' } })
  done.run = await done.ended()
  await member.api.messages.post({
    channel: chat.channel,
    text: '@Aiko Five retries will do.',
    thread: done.message.id,
  })
  await api.messages.react({ id: done.message.id, emoji: '+1' })
  await chat.say('@claude9 are you there?')
  const asking = await chat.mention([{ shell: 'touch retries.log' }], { text: 'log the retries' })
  const [{ sessionId }] = await Promise.all([asking.request(), paused])
  return { member, chat, room, done, sessionId }
}

/** Each screen by name: its path, a text that shows once it has loaded, and what then opens on top of it. */
export const screensOf = ({ chat, room, done, sessionId }, t) => ({
  channel: [`/channels/${chat.channel}`, 'touch retries.log'],
  thread: [`/channels/${chat.channel}/threads/${done.message.id}`, 'Five retries will do.'],
  room: [
    `/channels/${room.channel}`,
    t('pause.approve'),
    (page) => page.getByRole('form', { name: t('pause.title', { count: 1 }) }).waitFor(),
  ],
  mentions: ['/mentions', t('mentions.inThread', { name: chat.channel })],
  desk: ['/desk', t('desk.order')],
  village: [
    '/village',
    'log the retries',
    (page) =>
      page
        .getByLabel(t('village.turn', { turn: 1 }))
        .first()
        .waitFor(),
  ],
  session: [`/village/${sessionId}`, t('session.tab.conversation')],
  run: [`/runs/${done.id}`, t('run.tab.transcript')],
  task: [`/tasks/${done.run.taskId}`, t('task.tab.conversation')],
  search: ['/search?q=retries', t('search.in', { name: chat.channel })],
  usage: ['/usage', t('usage.byAgent')],
  storage: ['/storage', t('storage.kept')],
  general: ['/settings/general', t('push.open')],
  people: ['/settings/people', 'Noor'],
  machines: ['/settings/machines', t('machines.hub')],
  devices: ['/settings/access', t('devices.current')],
  addAgent: [
    `/channels/${chat.channel}`,
    'touch retries.log',
    async (page) => {
      if (page.viewportSize().width < 800) await button(page, t('rail.label')).click()
      await button(page, t('rail.add')).click()
      await page.getByRole('menuitem', { name: t('rail.addAgent') }).click()
      await dialog(page).getByText(t('memory.label')).waitFor()
    },
  ],
})

/** Goes to a screen without loading the app again. */
export async function show(page, [path, text, open]) {
  await page.evaluate((path) => history.pushState(null, '', path), path)
  await page.getByText(text).filter({ visible: true }).first().waitFor()
  await open?.(page)
  await page.evaluate(() => document.fonts.ready)
}
