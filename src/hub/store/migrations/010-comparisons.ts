export async function addComparisons(): Promise<void> {}
