import { Languages, Settings, SunMoon } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { useRename } from '../../account/use-rename.ts'
import { useThemeChoice } from '../../account/use-theme.ts'
import { settingsPath } from '../../addresses.ts'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { Group, Item } from '../../layout/settings-rows.tsx'
import { useLanguageChoice } from '../../locales/use-language.ts'
import { useLive } from '../../state/context.ts'
import { PersonAvatar } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { TabView } from '../../ui/tabs.tsx'
import { Access } from './access.tsx'
import { InstallSettings } from './install-settings.tsx'
import { Machines } from './machines.tsx'
import { People } from './people.tsx'

function General() {
  const { t } = useTranslation()
  const { name } = useLive(({ me }) => me)
  const [rename, language, theme] = [useRename(), useLanguageChoice(), useThemeChoice()]
  return (
    <>
      <Group title={t('settings.you')}>
        <Item art={<PersonAvatar name={name} />} title={name} hint={t('settings.nameHint')}>
          <Button size="sm" onClick={rename}>
            {t('person.rename')}
          </Button>
        </Item>
        <Item art={<Languages />} title={t('language.label')} hint={t('settings.languageHint')}>
          <Segmented {...language} />
        </Item>
        <Item art={<SunMoon />} title={theme.label} hint={t('settings.themeHint')}>
          <Segmented {...theme} />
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
      <TitledHeader title={t('settings.title')} icon={Settings} />
      <TabView
        tabs={TABS}
        value={open}
        label={(tab) => t(`settings.tab.${tab}`)}
        onChange={(tab) => navigate(settingsPath(tab), { replace: true })}
      >
        <Column>
          <Panel />
        </Column>
      </TabView>
    </Page>
  )
}
