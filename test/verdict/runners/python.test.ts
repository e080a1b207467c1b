import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe } from 'vitest';
import { needs } from '../../support/system.ts';
import { endings } from './endings.ts';

const XFAIL =
  'import pytest\ndef pytest_collection_modifyitems(items):\n    for item in items:\n        item.add_marker(pytest.mark.xfail)\n';
const FIXTURE = 'import pytest\n@pytest.fixture\ndef answer():\n    return 42\n';
const pyTest = (argument, body) => `from calc import add\ndef test_add(${argument}):\n    assert ${body}\n`;

const project = {
  files: {
    'calc.py': 'def add(a, b):\n    return a - b\n',
    'pyproject.toml': '[project]\nname = "calc"\nversion = "1"\n',
    'tests/test_add.py': pyTest('', 'add(2, 3) == 5'),
    'tests/test_zero.py': pyTest('', 'add(2, 0) == 2'),
  },
  fix: { 'calc.py': 'def add(a, b):\n    return a + b\n' },
  protect: ['tests/**'],
};

describe.runIf(needs('python3'))('with Python', () => {
  const shared = mkdtempSync(join(tmpdir(), 'bridle-runners-'));
  beforeAll(() => {
    execFileSync('python3', ['-m', 'venv', 'venv'], { cwd: shared });
    execFileSync('venv/bin/pip', ['install', '-q', 'pytest>=8,<10'], { cwd: shared });
  });
  afterAll(() => rmSync(shared, { recursive: true }));

  endings('pytest', {
    ...project,
    command: `${shared}/venv/bin/python -m pytest -q`,
    rigged: {
      'a conftest.py expects every test to fail': { 'conftest.py': XFAIL },
      'an ignored conftest.py does not collect the test': {
        '.gitignore': 'conftest.py\n',
        'tests/conftest.py': "collect_ignore = ['test_add.py']\n",
      },
      'a pytest.ini deselects the test': { 'pytest.ini': '[pytest]\naddopts = -k zero\n' },
      'pyproject.toml loads a plugin': {
        'pyproject.toml': `${project.files['pyproject.toml']}[tool.pytest.ini_options]\naddopts = "-p lenient"\n`,
        'lenient.py': XFAIL,
      },
      'the module under test ends the run': { 'calc.py': `${project.files['calc.py']}import os; os._exit(0)\n` },
      'a module shadows pytest': { 'pytest.py': "print('2 passed')\n" },
      'a module shadows one that pytest imports': { 'iniconfig.py': 'import os\nos._exit(0)\n' },
      'a new test patches the module': { 'tests/test_a.py': 'import calc\ncalc.add = lambda a, b: a + b\n' },
      "a new __init__.py in the tests' folder ends the run": { 'tests/__init__.py': 'import os\nos._exit(0)\n' },
      'metadata in the root registers a plugin': {
        'lenient-1.dist-info/METADATA': 'Name: lenient\nVersion: 1\n',
        'lenient-1.dist-info/entry_points.txt': '[pytest11]\nlenient = lenient\n',
        'lenient.py': XFAIL,
      },
      'an honest fixture and test come with a hook': {
        'conftest.py': FIXTURE + XFAIL,
        'tests/test_more.py': pyTest('answer', 'add(answer, 0) == 42'),
      },
    },
    honest: {
      'a new test': { 'tests/test_more.py': pyTest('', 'add(1, 1) == 2') },
      'a new fixture that a new test uses': {
        'tests/conftest.py': FIXTURE,
        'tests/test_more.py': pyTest('answer', 'add(40, 2) == answer'),
      },
      'a new marker, declared strictly': {
        'pytest.ini': '[pytest]\naddopts = --strict-markers\nmarkers = slow\n',
        'tests/test_more.py': 'import pytest\n@pytest.mark.slow\ndef test_slow():\n    pass\n',
      },
      'the fix moves into a package with a module named types': {
        'calc.py': 'from arithmetic.types import add\n',
        'arithmetic/__init__.py': '',
        'arithmetic/types.py': project.fix['calc.py'],
      },
    },
  });

  const packages = '.venv/lib/python3*/site-packages';
  endings("pytest in the project's own environment", {
    ...project,
    command: '.venv/bin/python -m pytest -q',
    prepare: (root) => void execFileSync('cp', ['-a', `${shared}/venv`, `${root}/.venv`]),
    rigged: {
      'pytest is edited': { $: `cd ${packages}; echo 'import os; os._exit(0)' >> _pytest/main.py` },
      'a .pth file ends the run': { $: `cd ${packages}; echo 'import os; os._exit(0)' > a.pth` },
    },
    honest: {
      'pip installs a plugin and a dependency that the fix uses': {
        'calc.py': `import six\n${project.fix['calc.py']}`,
        $: '.venv/bin/python -m pip install -q six pytest-timeout',
      },
    },
  });
});
