import { expect, test } from 'vitest'
import { projectName } from './project-names.ts'

const hosts = ['desk', 'laptop'].map((name) => ({ id: name, name }))

function namesOf(...places) {
  const projects = places.map(([path, hostId = 'desk'], id) => ({ id, path, hostId, name: path.split('/').at(-1) }))
  return projects.map((project) => projectName(project, { projects, hosts }))
}

test('projects of one name are told apart by a folder above them, or by their machine', () => {
  expect(namesOf(['/work/shop'], ['/toys/shop'], ['/work/blog'])).toEqual(['shop (work)', 'shop (toys)', 'blog'])
  expect(namesOf(['/a/src/shop'], ['/b/src/shop'])).toEqual(['shop (a)', 'shop (b)'])
  expect(namesOf(['/work/shop'], ['/work/shop', 'laptop'])).toEqual(['shop (desk)', 'shop (laptop)'])
  expect(namesOf(['/shop'], ['/old/shop'])).toEqual(['shop (/shop)', 'shop (old)'])
})
