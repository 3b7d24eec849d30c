/** For work that cannot be repeated, or takes long. It begins when all is quiet, or else `after` this. */
export const once = (work, after = undefined) => Object.assign(work, { once: true, after })

export const show = async (thorp, page, path) => page.goto((await thorp.api.auth.link({ path })).url)

/** Loads a page of the app, until it shows this text. */
export const open = (thorp, page, path, text) =>
  once(async () => {
    await show(thorp, page, path)
    await page.getByText(text).first().waitFor()
    await page.goto('about:blank')
  })
