export const StoragePage = () => null
