export const SettingsPage = (_: { tab: string | null }) => null
