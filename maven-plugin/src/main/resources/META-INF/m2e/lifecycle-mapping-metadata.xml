<?xml version="1.0" encoding="UTF-8"?>
<!-- Eclipse and VS Code work on the originals: an import or an incremental build never starts a compression. -->
<lifecycleMappingMetadata>
  <pluginExecutions>
    <pluginExecution>
      <pluginExecutionFilter>
        <goals>
          <goal>compress</goal>
          <goal>compress-no-fork</goal>
          <goal>apply</goal>
          <goal>check</goal>
          <goal>undo</goal>
        </goals>
      </pluginExecutionFilter>
      <action>
        <ignore/>
      </action>
    </pluginExecution>
  </pluginExecutions>
</lifecycleMappingMetadata>
