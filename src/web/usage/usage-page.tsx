export const UsagePage = () => null
