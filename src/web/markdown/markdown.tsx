import { ImageOff } from 'lucide-react'
import { memo } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkCjkFriendly from 'remark-cjk-friendly/parseOnly'
import remarkGfm from 'remark-gfm'
import { Boundary } from '../ui/boundary.tsx'
import { ExternalLink } from '../ui/external-link.tsx'
import { CodeBlock } from './code-block.tsx'
import { remarkChat } from './remark-chat.ts'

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

/** Other people's and agents' text. Nothing in it runs or loads. */
export const Markdown = memo(({ text, handles }: { text: string; handles: string[] }) => (
  <div className="prose">
    <Boundary fallback={<p className="whitespace-pre-wrap">{text}</p>}>
      <ReactMarkdown
        components={components}
        remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkCjkFriendly, () => remarkChat(text, handles)]}
      >
        {text}
      </ReactMarkdown>
    </Boundary>
  </div>
))
