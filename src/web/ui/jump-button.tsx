import { ArrowDown } from 'lucide-react'
import { Button } from './button.tsx'

/** Floats over the foot of a list. */
export function JumpButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <Button
      size="sm"
      icon={ArrowDown}
      className="absolute bottom-3 left-1/2 -translate-x-1/2 animate-fade rounded-full! shadow-float!"
      onClick={onClick}
    >
      {label}
    </Button>
  )
}
