import { Languages, Settings } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { settingsPath } from '../addresses.ts'
import { InstallSettings } from '../install/install-settings.tsx'
import { LanguagePicker } from '../locales/language-picker.tsx'
import { Page, PageHeader } from '../shell/page.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { Button } from '../ui/button.tsx'
import { TabView } from '../ui/tabs.tsx'
import { useNaming } from '../ui/use-naming.tsx'
import { Access } from './access.tsx'
import { Machines } from './machines.tsx'
import { Group, Item } from './parts.tsx'
import { People } from './people.tsx'

function General() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { name } = useLive(({ me }) => me)
  const askName = useNaming()
  const rename = () =>
    askName({ title: t('person.rename'), current: name, save: (name) => api.people.rename({ name }) })
  return (
    <>
      <Group title={t('settings.you')}>
        <Item art={<PersonAvatar name={name} />} title={name} hint={t('settings.nameHint')}>
          <Button size="sm" onClick={rename}>
            {t('person.rename')}
          </Button>
        </Item>
        <Item art={<Languages />} title={t('language.label')} hint={t('settings.languageHint')}>
          <LanguagePicker />
        </Item>
      </Group>
      <InstallSettings />
    </>
  )
}

const panels = { general: General, people: People, machines: Machines, access: Access }
const TABS = Object.keys(panels) as (keyof typeof panels)[]

export function SettingsPage({ tab }: { tab: string | null }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const open = TABS.find((name) => name === tab) ?? 'general'
  const Panel = panels[open]
  return (
    <Page>
      <PageHeader title={t('settings.title')}>
        <h1 className="flex items-center gap-2 font-semibold">
          <Settings className="text-faint" />
          {t('settings.title')}
        </h1>
      </PageHeader>
      <TabView
        tabs={TABS}
        value={open}
        label={(tab) => t(`settings.tab.${tab}`)}
        onChange={(tab) => navigate(settingsPath(tab), { replace: true })}
      >
        <div className="relative overflow-y-auto px-3 py-5 md:px-5 md:py-8">
          <div className="mx-auto max-w-170 space-y-8">
            <Panel />
          </div>
        </div>
      </TabView>
    </Page>
  )
}
