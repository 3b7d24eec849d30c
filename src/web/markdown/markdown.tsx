import { ImageOff } from 'lucide-react'
import { memo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkCjkFriendly from 'remark-cjk-friendly/parseOnly'
import { cut } from '../../protocol/text.ts'
import { Boundary } from '../ui/boundary.tsx'
import { Button } from '../ui/button.tsx'
import { ExternalLink } from '../ui/external-link.tsx'
import { CodeBlock } from './code-block.tsx'
import { partsOf } from './parts.ts'
import { type Names, remarkChat } from './remark-chat.ts'
import { remarkGfm } from './remark-gfm.ts'

const components: Components = {
  a: ExternalLink,
  // Loading an image would tell its host who reads the message, and when.
  img: ({ alt, src }) => (
    <span className="text-soft">
      <ImageOff className="mr-1 inline size-3.5 align-[-2px]" />
      {[alt, src].filter(Boolean).join(' ')}
    </span>
  ),
  pre({ node }) {
    const code = node?.children[0]
    if (code?.type !== 'element') return null
    const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('')
    return (
      <CodeBlock
        code={text.replace(/\n$/, '')}
        language={/^language-(.+)/.exec(String(code.properties.className))?.[1]}
      />
    )
  },
}

/** With kerning or ligatures, a browser takes quadratic time to wrap an endless word. */
const Plain = ({ text }: { text: string }) => (
  <p className="whitespace-pre-wrap [font-kerning:none] [font-variant-ligatures:none]">{text.trimEnd()}</p>
)

const Parsed = ({ text, ...names }: Names & { text: string }) => (
  <Boundary fallback={<Plain text={text} />}>
    <ReactMarkdown
      components={components}
      remarkPlugins={[remarkGfm, remarkCjkFriendly, [remarkChat, { source: text, ...names }]]}
    >
      {text}
    </ReactMarkdown>
  </Boundary>
)

/** A pasted log should not fill the channel. */
const FOLD_AT = 8000
/** A list takes its rows down and puts them up again as it scrolls, so this outlives them. */
const unfolded = new Set<string>()
/** Drawing the marks on one letter takes quadratic time too, and no script has this many. */
const PILED_MARKS = /(\p{M}{16})\p{M}+/gu

/** Other people's and agents' text. Nothing in it runs or loads. */
export const Markdown = memo(({ text, ...names }: Names & { text: string }) => {
  const { t } = useTranslation()
  const [whole, setWhole] = useState(() => unfolded.has(text))
  function unfold() {
    unfolded.add(text)
    setWhole(true)
  }
  const shown = whole ? text : cut(text, FOLD_AT).kept
  return (
    <div className="prose">
      {partsOf(shown.replace(PILED_MARKS, '$1')).map(({ start, text, plain }) =>
        plain ? <Plain key={start} text={text} /> : <Parsed key={start} text={text} {...names} />,
      )}
      {shown !== text && (
        <Button size="sm" className="mt-2" onClick={unfold}>
          {t('message.showAll')}
        </Button>
      )}
    </div>
  )
})
