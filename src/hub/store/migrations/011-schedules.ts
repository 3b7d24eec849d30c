export async function addSchedules(): Promise<void> {}
