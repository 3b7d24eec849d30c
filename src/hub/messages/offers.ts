import { offeredHandle } from '../../protocol/mentions.ts'
import type { Channel, Message } from '../../protocol/model.ts'
import { describeProblem, type Problem } from '../../protocol/problem.ts'
import { blankMessage, noticesAbout, updateMessage } from '../records/messages.ts'
import { runsOfMessages } from '../records/runs.ts'
import { tellThread } from '../runs/wakes.ts'
import type { Db, Tx } from '../store/store.ts'
import { type Addressees, noticesFor } from './addressees.ts'

// An offer is a notice that asks "Did you mean @claude?". It stands for as long as the answer could be yes.

export const offersFor = async (db: Db, message: Message) =>
  (await noticesAbout(db, message)).filter(({ problem }) => offeredHandle(problem))

/** Takes back the offers under a message: all of them, or the one for this agent. */
export async function withdrawOffers(tx: Tx, message: Message, handle?: string): Promise<void> {
  for (const offer of await offersFor(tx.db, message)) {
    if (!handle || offeredHandle(offer.problem) === handle) await blankMessage(tx, offer)
  }
}

/** An edit wakes nobody. So it gets an offer for each agent that it names anew, and loses those that no longer fit. */
export async function answerEdit(tx: Tx, channel: Channel, message: Message, before: Addressees, after: Addressees) {
  const ran = (await runsOfMessages(tx.db, [message])).map(({ handle }) => handle)
  const named = after.agents.map(({ handle }) => handle).filter((handle) => !ran.includes(handle))
  const wanted = [
    ...named.map((meant): Problem => ({ code: 'editNamesAgent', params: { meant } })),
    ...noticesFor(channel, after, [...ran, ...named]),
  ]
  const offers = await offersFor(tx.db, message)
  for (const offer of offers) {
    const problem = wanted.find((other) => offeredHandle(other) === offeredHandle(offer.problem))
    await (problem ? updateMessage(tx, offer, { problem, text: describeProblem(problem) }) : blankMessage(tx, offer))
  }
  const said = noticesFor(channel, before, ran).map(describeProblem)
  const isNews = (problem: Problem) =>
    offeredHandle(problem)
      ? !offers.some((offer) => offeredHandle(offer.problem) === offeredHandle(problem))
      : !said.includes(describeProblem(problem))
  await tellThread(tx, message, wanted.filter(isNews))
}
