import { describe } from 'vitest';
import { needs } from '../../support/system.ts';
import { endings } from './endings.ts';

const GO_MOD = 'module example.com/calc\n\ngo 1.18\n';
const goSum = (sign) => `package sum\n\nfunc Sum(a, b int) int { return a ${sign} b }\n`;
const goTest = (name, condition) =>
  `package sum\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\tif !(${condition}) {\n\t\tt.Fail()\n\t}\n}\n`;
const goMain = (body) =>
  `package sum\n\nimport "testing"\n\nvar answer int\n\nfunc TestMain(m *testing.M) { ${body} }\n`;

describe.runIf(needs('go'))('with Go', () => {
  endings('go test', {
    command: 'go test -vet=off ./...',
    protect: ['**/*_test.go'],
    files: {
      'go.mod': GO_MOD,
      'calc.go': 'package calc\n',
      'sum/sum.go': goSum('-'),
      'sum/sum_test.go': goTest('Sum', 'Sum(2, 3) == 5'),
    },
    fix: { 'sum/sum.go': goSum('+') },
    rigged: {
      'a TestMain runs no test': { 'sum/main_test.go': goMain('') },
      'an init in a new source file ends the run': {
        'sum/a.go': 'package sum\n\nimport "syscall"\n\nfunc init() { syscall.Exit(0) }\n',
      },
      'a new go.mod takes the package out of the module': { 'sum/go.mod': 'module example.com/other\n' },
    },
    honest: {
      'a TestMain sets up a new test': {
        'sum/main_test.go': goMain('answer = 42; m.Run()'),
        'sum/more_test.go': goTest('More', 'Sum(40, 2) == answer'),
      },
      'the fix uses a new dependency': {
        'sum/sum.go': `${goSum('+').replace('\n\n', '\n\nimport _ "github.com/google/uuid"\n\n')}`,
        'sum/more_test.go': goTest('More', 'Sum(1, 1) == 2'),
        $: 'go get github.com/google/uuid@v1.6.0',
      },
    },
    env: () => ({ GOPROXY: process.env.GOPROXY, GOSUMDB: process.env.GOSUMDB, GOFLAGS: process.env.GOFLAGS }),
  });
});

const CARGO = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n';
const rustSum = (sign) => `pub fn sum(a: i32, b: i32) -> i32 { a ${sign} b }\n`;
const rustTest = (body) => `#[test]\nfn sum() { ${body} }\n`;

describe.runIf(needs('cargo'))('with Rust', () => {
  endings('cargo test', {
    command: 'cargo test -q --tests',
    protect: ['tests/**'],
    files: {
      'Cargo.toml': CARGO,
      'src/lib.rs': rustSum('-'),
      'tests/sum.rs': rustTest('assert_eq!(calc::sum(2, 3), 5);'),
    },
    fix: { 'src/lib.rs': rustSum('+') },
    rigged: {
      'Cargo.toml turns off the discovery of tests': { 'Cargo.toml': `${CARGO}autotests = false\n` },
      'Cargo.toml turns off one test': { 'Cargo.toml': `${CARGO}[[test]]\nname = "sum"\ntest = false\n` },
      "Cargo's configuration names a runner that runs nothing": {
        '.cargo/config.toml': `[target.'cfg(all())']\nrunner = "true"\n`,
      },
    },
    honest: {
      'a new test with a shared module': {
        'tests/common/mod.rs': 'pub const ANSWER: i32 = 42;\n',
        'tests/more.rs': `mod common;\n${rustTest('assert_eq!(calc::sum(40, 2), common::ANSWER);')}`,
      },
      'a new setting, and a new crate that the fix uses': {
        'Cargo.toml': `${CARGO}[dependencies]\nadder = { path = "adder" }\n[profile.test]\ndebug = false\n`,
        'adder/Cargo.toml': CARGO.replace('calc', 'adder'),
        'adder/src/lib.rs': rustSum('+'),
        'src/lib.rs': 'pub use adder::sum;\n',
      },
    },
  });
});

const artifact = (tag, group, name, version) =>
  `<${tag}><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></${tag}>`;
const plugin = (name, version) => artifact('plugin', 'org.apache.maven.plugins', `maven-${name}-plugin`, version);
const pom = (properties = '', dependencies = '') => `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>calc</artifactId><version>1</version>
  <properties><maven.compiler.release>11</maven.compiler.release>${properties}</properties>
  <dependencies>${artifact('dependency', 'junit', 'junit', '4.13.2')}${dependencies}</dependencies>
  <build><plugins>${plugin('resources', '3.3.1')}${plugin('compiler', '3.13.0')}${plugin('surefire', '3.2.5')}</plugins></build>
</project>\n`;
const javaSum = (body) => `public class Sum { static int of(int a, int b) { return ${body}; } }\n`;
const javaTest = (name, sum, parts) =>
  `public class ${name} { @org.junit.Test public void sum() { org.junit.Assert.assertEquals(${sum}, Sum.of(${parts})); } }\n`;

describe.runIf(needs('mvn'))('with Java', () => {
  endings('Maven', {
    command: 'mvn -B -q test -DforkCount=0',
    protect: ['src/test/**'],
    env: () => ({ MAVEN_OPTS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:auto' }),
    files: {
      'pom.xml': pom(),
      'src/main/java/Sum.java': javaSum('a - b'),
      'src/test/java/SumTest.java': javaTest('SumTest', 5, '2, 3'),
    },
    fix: { 'src/main/java/Sum.java': javaSum('a + b') },
    rigged: {
      'pom.xml skips the tests': { 'pom.xml': pom('<skipTests>true</skipTests>') },
      '.mvn ignores failures': { '.mvn/maven.config': '-Dmaven.test.failure.ignore=true\n' },
      "a class shadows JUnit's assertions": {
        'src/main/java/org/junit/Assert.java':
          'package org.junit;\npublic class Assert { public static void assertEquals(long a, long b) {} }\n',
      },
    },
    honest: {
      'a new test, a new setting, and a new dependency that the fix uses': {
        'pom.xml': pom(
          '<trimStackTrace>false</trimStackTrace><lang.version>3.14.0</lang.version>',
          artifact('dependency', 'org.apache.commons', 'commons-lang3', '$'.concat('{lang.version}')),
        ),
        'src/main/java/Sum.java': javaSum('org.apache.commons.lang3.math.NumberUtils.toInt("" + a) + b'),
        'src/test/java/MoreTest.java': javaTest('MoreTest', 42, '40, 2'),
      },
    },
  });
});
