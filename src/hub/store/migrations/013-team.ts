export async function addTeamRecords(): Promise<void> {}
