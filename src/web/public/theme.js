// Runs before the first paint, so that a chosen theme never flashes the system's.
document.documentElement.dataset.theme = localStorage.getItem('thorp.theme') ?? 'system'
