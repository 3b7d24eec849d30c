export async function addSocialRecords(): Promise<void> {}
