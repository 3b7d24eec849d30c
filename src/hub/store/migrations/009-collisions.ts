export async function addCollisions(): Promise<void> {}
