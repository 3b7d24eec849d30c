export const InstallSettings = () => null
