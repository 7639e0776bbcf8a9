import type { LucideIcon } from 'lucide-preact';

interface Props {
  label: string;
  icon?: LucideIcon;
  /** An `icon` button shows no words, and a `compact` one hides them on a narrow screen. */
  look?: 'primary' | 'icon' | 'primary icon' | 'quiet' | 'compact';
  isDisabled?: boolean;
  /** Without this, the button submits its form. */
  onPress?: () => unknown;
}

/** A disabled one keeps the focus, so that a keyboard user who undoes the last jump is not lost. */
export function Button({ label, icon: Icon, look, isDisabled = false, onPress }: Props) {
  return (
    <button
      type={onPress ? 'button' : 'submit'}
      class={`button ${look ?? ''}`}
      title={look?.includes('icon') ? label : undefined}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onPress?.()}
    >
      {Icon && <Icon aria-hidden="true" />}
      <span>{label}</span>
    </button>
  );
}
